"""From files and folders to trees and sentences, and back."""
