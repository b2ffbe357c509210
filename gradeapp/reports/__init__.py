"""What each list and page says, without Qt, and the writers of CSV and xlsx."""
