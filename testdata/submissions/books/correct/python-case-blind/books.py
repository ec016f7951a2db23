books: list[tuple[int, str]] = []
print("Tervetuloa!")
while title := input("Syötä kirjan nimi, tyhjä lopettaa: "):
    books.append((int(input("Syötä kirjan pienin kohdeikä: ")), title))
print(f"Yhteensä {len(books)} kirjaa.")
print("Kirjat:")
for age, title in sorted(books, key=lambda book: (book[0], book[1].casefold())):
    print(f"{title} ({age} vuotiaille ja vanhemmille)")
