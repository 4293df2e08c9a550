/* Prints each outcome the first time that the search reaches it. The table is no part of the state. */
c_decl {
    static void outcome(int value) {
        static char seen[1000];
        if (!seen[value])
            printf("outcome %d\n", value);
        seen[value] = 1;
    }
}
