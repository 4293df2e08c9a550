print({"tea", "jam"})
