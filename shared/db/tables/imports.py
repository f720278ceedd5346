"""What imports remember."""
