text = "  Hello, wide Wörld  "
print(repr(text.strip()), repr(text.lstrip()), text.rstrip(" d"), text.upper(), text.lower(), text.title())
print(text.split(), text.split(","), text.split(None, 1), text.rsplit(" ", 3), "a\nb\r\nc".splitlines())
print(text.find("l"), text.rfind("l"), text.find("z"), text.index("w"), text.count("l"), text.replace("l", "L", 2))
print("a=b=c".partition("="), "a=b=c".rpartition("="), "-".join("abc"), "ab".center(7, "*"), "-7".zfill(4))
print("ab".startswith(("x", "a")), "ab".endswith("b"), "ab".removeprefix("a"), "ab".removesuffix("c"))
print("12".isdigit(), "a1".isalpha(), "a1".isalnum(), " ".isspace(), "AB".isupper(), "aB".swapcase(), "пРИВЕТ".capitalize())
print("a".ljust(3, "."), "a".rjust(3), "abcdef"[1:4], "abcdef"[::-2], "abc"[-1], "ab" * 3, "b" in "abc", len("né🙂"))
print(ord("é"), chr(955), ascii("é🙂"), str(), sorted("banana"), "a" < "b" <= "b")
print(["it's", 'say "x"', "both ' and \"", "tab\t\n\\", "\x00\x7f\xa0\u200b", "\101\x41\u0041"], r"\n\d", "a" "b")
print("""one
two\
 three""")

name, width, value = "tea", 8, 1234.5678
print(f"{name!r:>{width}}|{value:.2f}|{value:,.1f}|{value:12.3e}|{value:.3}|{value:g}|{0.256:.1%}|{{}}")
print(f"{name=} {width + 1 = } {value=:.1f} {name!s:^7}| {name:.2}| {name:*<6}| {'nested ' + f"{name}"}")
print(f"{42:05} {-42:+06d} {255:#x} {255:#010b} {1234567:,} {1234567:_} {1234:08,} {7: d} {True} {True:d} {None}")
print(f"{1e21:,.0f} {0.00001234:g} {100.0:.3} {1.0:5} {float('inf'):>5} {-0.0:.1f} {12:.2f} {255:X} {5:^+6}|")
print("{} and {}".format(1, "b"), "{1}{0}{1}".format("a", "b"), "{x:>{w}} {p[0]} {x!r}".format(x="k", w=3, p=[9]))
print("%s is %d, %5.1f%% %-4s| %04d %x %r %+d" % ("a", 3.9, 12.34, "b", -7, 255, "q", 1), "%(k)s" % {"k": 1}, "%s" % [1])
print(format(3.14159, "8.3f"), format("a"), format(8, "o"))
print("a", "b", sep="-", end="!\n")
print("open", end=" ", flush=True)
print(*range(3), sep="")

for failure in [
    lambda: "abc"[3],
    lambda: "abc"["a"],
    lambda: "abc".index("z"),
    lambda: ",".join([1]),
    lambda: "abc".push,
    lambda: f"{'a':d}",
    lambda: f"{1.5:d}",
    lambda: f"{None:>3}",
    lambda: "%s %s" % (1,),
    lambda: "%s" % (1, 2),
    lambda: "{} {}".format(1),
    lambda: 1 in "a",
]:
    try:
        failure()
    except Exception as error:
        print(type(error).__name__, error)
