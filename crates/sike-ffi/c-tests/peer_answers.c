/* Repeats the exchanges of compressed SIDH that Microsoft's library wrote to the given file. */
#include "sets.h"

static void read_hex(FILE *file, byte *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) CHECK(fscanf(file, "%2hhx", &bytes[i]) == 1);
}

static void check_exchange(const struct set *set, FILE *file) {
    byte secrets[2][64], keys[2][1024], shared[256], computed[1024];
    for (int i = 0; i < 2; i++) read_hex(file, secrets[i], set->parties[i].secret_bytes);
    for (int i = 0; i < 2; i++) read_hex(file, keys[i], set->sidh_pk_bytes);
    read_hex(file, shared, set->invariant_bytes);

    for (int i = 0; i < 2; i++) {
        const struct party *party = &set->parties[i];
        CHECK(party->public_key(secrets[i], computed) == SIKE_OK);
        CHECK(memcmp(computed, keys[i], set->sidh_pk_bytes) == 0);
        CHECK(party->agree(secrets[i], keys[1 - i], computed) == SIKE_OK);
        CHECK(memcmp(computed, shared, set->invariant_bytes) == 0);
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    FILE *file = fopen(argv[1], "r");
    CHECK(file != NULL);
    char word[32];
    int exchanges = 0;
    while (fscanf(file, "%31s", word) == 1) {
        if (word[0] == '#') {
            CHECK(fscanf(file, "%*[^\n]") == 0);
            continue;
        }
        const struct set *named = NULL;
        FOR_EACH_SET(set) {
            if (strcmp(set->name, word) == 0) named = set;
        }
        CHECK(named != NULL);
        check_exchange(named, file);
        exchanges++;
    }
    CHECK(exchanges > 0);
    printf("%d exchanges of compressed SIDH match Microsoft's library\n", exchanges);
    return 0;
}
