print("never printed")
open("notes.txt")
