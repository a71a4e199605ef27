"""What belongs to one person: their absences, their waiting turns and their data."""
