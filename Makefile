PYTHON ?= python3
BIN := .venv/bin
FOLDERS := app converters evaluation parsers treebanks

.PHONY: demo test lint bench

demo: .venv/base
	@mkdir -p demo
	$(BIN)/treewright convert app/samples/urdu.ptb --rules urdu-cle --trace -o demo/urdu.conllu
	$(BIN)/treewright show demo/urdu.conllu --sentence 2 -o demo/urdu-2.svg
	$(BIN)/treewright convert app/samples/urdu.ptb --rules app/samples/fewer-rules -o demo/fewer-rules.conllu
	$(BIN)/treewright report demo/urdu.conllu demo/fewer-rules.conllu -o demo/report.html

test: .venv/dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# mypy finds the namespace through a link named after it.
lint: .venv/dev node_modules
	$(BIN)/python .ci/message_types.py > app/workbench/static/messages.d.ts
	node_modules/.bin/tsc -p .
	node_modules/.bin/biome check --error-on-warnings
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && ln -s "$(CURDIR)" "$$links/treewright" && cd "$$links" && \
	MYPYPATH=. "$(CURDIR)/$(BIN)/mypy" --config-file "$(CURDIR)/pyproject.toml" --cache-dir "$(CURDIR)/.mypy_cache" \
	$(FOLDERS:%=-p treewright.%); status=$$?; rm -r "$$links"; exit $$status

bench: .venv/dev
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/scaling.py start_up processes
	$(BIN)/python benchmarks/conversion.py 1
	$(BIN)/python benchmarks/rules.py english diff
	$(BIN)/python benchmarks/formats.py
	$(BIN)/python benchmarks/editing.py
	$(BIN)/python benchmarks/workbench.py

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base .venv/dev: pyproject.toml constraints-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints-dev.txt -e '.$(if $(findstring dev,$@),[dev])'
	$(BIN)/python -m compileall -q $(FOLDERS)
	touch .venv/base $@
