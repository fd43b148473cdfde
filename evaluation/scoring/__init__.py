"""Scores of dependencies, phrase trees and segments, with intervals and tests."""
