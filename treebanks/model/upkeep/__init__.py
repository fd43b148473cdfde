"""What the editor keeps in step: comments, the enhanced graph, mentions and numbers."""
