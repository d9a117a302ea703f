"""What users ask about fighting: tactics, battles, campaigns and tables."""
