"""The pack being edited: its files, their earlier versions, and completion."""
