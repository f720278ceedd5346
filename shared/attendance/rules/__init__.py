"""What a day counts as. Pure: plain values in, plain values out."""
