// Text that means something to HTML, JSON, DOT or TeX. Every view must show it as it is.
async fn main():
  print("</script><!--")
  print("a\\N \"q\" 100%")
  print("$x_1^2 & {#~}")
  print("你好，世界")

// expect: "</script><!--" "a\\N \"q\" 100%" "$x_1^2 & {#~}" 你好，世界
