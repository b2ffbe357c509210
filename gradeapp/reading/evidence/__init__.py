"""What the cells show, whatever their headings say."""
