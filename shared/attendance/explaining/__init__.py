"""Why a day is as it is: its facts, and the plain words for them."""
