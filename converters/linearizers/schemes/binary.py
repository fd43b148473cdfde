"""A binary tree as one tag for each word and each gap between words: is it a left or a right child?

This is tetra-tagging (Kitaev and Klein 2020). Words get l or r; the node that splits at a gap gets L or R.
"""

from .labels import Repairs

Node = tuple[int, int, int]  # start, split, end


def to_sides(nodes: list[Node], count: int) -> list[str]:
    """For each word its side, then that of the node after it. The top node is a left child."""
    right_children = {(split, end) for _, split, end in nodes}
    sides = ["r" if (i, i + 1) in right_children else "l" for i in range(count)]
    for start, split, end in nodes:
        sides[split - 1] += "R" if (start, end) in right_children else "L"
    return sides


def from_sides(sides: list[str], repairs: Repairs) -> list[Node]:
    """The node at each gap, in order. Sides that no tree has are mended."""
    count = len(sides)
    starts = [0] * count
    ends = [count] * count
    # Each unfinished subtree: its first word, and the nodes that wait for their last word.
    stack: list[tuple[int, list[int]]] = []
    for i, side in enumerate(sides):
        is_last = i == count - 1
        if stack and (is_last or side.startswith("r")):
            possible = "r"
            for split in stack[-1][1]:
                ends[split] = i + 1
            stack[-1][1].clear()
        else:
            possible = "l"
            stack.append((i, []))
        if not is_last:
            starts[i + 1] = stack[-1][0]
            if side[1:] == "R" and len(stack) > 1:
                possible += "R"
                stack.pop()
            else:
                possible += "L"
            stack[-1][1].append(i + 1)
        repairs["an impossible side"] += side != possible
    repairs["an unfinished subtree"] += len(stack) - 1
    return [(starts[split], split, ends[split]) for split in range(1, count)]
