/* Programs as people save them, as large as the limits allow, and damaged at random. */
#include "tests/unit/outline.h"
#include "tests/unit/unit.h"

static const char CLEAN[] = "async fn main():\n  café = \"é\"\n  if café:\n    print café\n";

static const char *const VARIANTS[] = {
    "async fn main():\r\n  café = \"é\"\r\n  if café:\r\n    print café\r\n",
    "async fn main():\r  café = \"é\"\r  if café:\r    print café\r",
    "\uFEFFasync fn main():\n  café = \"é\"\n  if café:\n    print café",
    "async fn main():\n\tcafé = 'é'\n\tif café:\n\t\tprint café\n\t",
    "\n\nasync fn main():  \n \t\n     café = 'é' \n# note\n     if café:\t\n      print café\n\n",
    "    async fn main():\n    \tcafé = 'é'\n    \tif café:\n    \t\tprint café\n",
    "async fn main():\n  café = 'é'\n  if cafe\xCC\x81: print café\n",
};

TEST_EACH(variant_gives_the_clean_tree, VARIANTS) {
    char *clean = outline(CLEAN);
    char *variant = outline(VARIANTS[_i]);
    ASSERT_CONTAINS(clean, "main[café]");
    ck_assert_str_eq(variant, clean);
    free(clean);
    free(variant);
}

TEST(zero_bytes_are_named) {
    char *messages = outline_bytes("f\0n\0", 4);
    ASSERT_CONTAINS(messages, "UTF-16");
    free(messages);
    messages = outline_bytes("fn \0", 4);
    ASSERT_CONTAINS(messages, "t.aw:1:4: error: the file has a NUL byte");
    free(messages);
}

TEST(size_limit_is_exact) {
    Text source = {0};
    text_add(&source, "fn main(): pass\n#");
    text_repeat(&source, ' ', SOURCE_MAX_BYTES - source.length);
    program_free(parse_valid(source.bytes, NULL));
    text_add(&source, " ");
    char *messages = outline(source.bytes);
    ASSERT_CONTAINS(messages, "limit of 16 MiB");
    free(messages);
    text_free(&source);
}

/* `opening` and `closing` repeat around a 1. */
static const struct {
    const char *opening, *closing;
} NESTS[] = {
    {"(", ")"}, {"[", "]"}, {"not ", ""}, {"", " + 1"}, {"", "()"}, {"fn(): ", ""}, {"print ", ""},
};

static char *outline_nest(int row, int depth) {
    Text source = {0};
    text_add(&source, "fn main(): x = ");
    for (int i = 0; i < depth; i++)
        text_add(&source, NESTS[row].opening);
    text_add(&source, "1");
    for (int i = 0; i < depth; i++)
        text_add(&source, NESTS[row].closing);
    char *result = outline(source.bytes);
    text_free(&source);
    return result;
}

TEST_EACH(nesting_is_limited, NESTS) {
    char *result = outline_nest(_i, 400);
    ASSERT_CONTAINS(result, "main[x]");
    free(result);
    for (int depth = TREE_MAX_DEPTH + 1; depth < 200000; depth *= 100) {
        result = outline_nest(_i, depth);
        ASSERT_CONTAINS(result, "nest more than 1000 deep");
        free(result);
    }
}

TEST(block_nesting_is_limited) {
    Text source = {0};
    for (int depth = 0; depth < 2 * TREE_MAX_DEPTH; depth++)
        text_printf(&source, "%*sif true:\n", depth, "");
    char *messages = outline(source.bytes);
    ASSERT_CONTAINS(messages, "nest more than 1000 deep");
    free(messages);
    text_free(&source);
}

TEST(elif_chain_is_flat) {
    Text source = {0};
    text_add(&source, "fn main():\n if false: pass\n");
    for (int i = 0; i < 20000; i++)
        text_add(&source, " elif false: pass\n");
    Program *program = parse_valid(source.bytes, NULL);
    ck_assert_uint_eq(program->entry->body.items[0]->conditional.branches.count, 20001);
    program_free(program);
    text_free(&source);
}

static size_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % bound;
}

/* Splices random pieces of a program into it. `outline` checks that each result is a tree or an
 * error, and the sanitizers check the rest. */
TEST(damaged_programs_give_a_tree_or_an_error) {
    static const char SEED[] =
        "n = 0\nasync fn work(a, b):\n  defer print 'é', a // 1\n  for i in range(3):\n"
        "    fn f(): return f() + i\n    if a < -1: break\n    elif b: n += 1\n    else: drop(a)\n"
        "  try:\n    a, b[0] = [fn(x): x, try await a catch e -> ()]\n  catch e: throw e\n"
        "  finally:\n    scope as g: g.spawn(work(1, 2.5)); cancel g\nblock_on(work(1, 2))\n";
    enum { LENGTH = sizeof SEED - 1, LONGEST_PIECE = 12, ROUNDS = 5000 };
    program_free(parse_valid(SEED, NULL));
    uint64_t state = 1;
    int refused = 0;
    Text source = {0};
    for (int round = 0; round < ROUNDS; round++) {
        size_t cut = random_below(&state, LENGTH - LONGEST_PIECE);
        size_t piece = random_below(&state, LENGTH - LONGEST_PIECE);
        text_clear(&source);
        text_append(&source, SEED, cut);
        text_append(&source, SEED + piece, random_below(&state, LONGEST_PIECE));
        text_add(&source, SEED + cut + random_below(&state, LONGEST_PIECE));
        char *result = outline(source.bytes);
        refused += strstr(result, ": error: ") != NULL;
        free(result);
    }
    ck_assert(refused > ROUNDS / 2 && refused < ROUNDS);
    text_free(&source);
}
