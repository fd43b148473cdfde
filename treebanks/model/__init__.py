"""Phrase trees and dependency sentences, and the editor that changes sentences."""
