/* Replaces randombytes, and prints each set's exchange for a comparison with sike-kem. */
#include "sets.h"

static int calls, failing_call;

/* Every byte of a draw is 0xa0 plus the number of the call. */
int randombytes(unsigned char *output, unsigned long long length) {
    memset(output, 0xa0 + ++calls, length);
    return calls == failing_call ? -1 : 0;
}

static void restart(int failing) {
    calls = 0;
    failing_call = failing;
}

static void print(const byte *bytes, size_t length) {
    putchar(' ');
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
}

int main(void) {
    FOR_EACH_SET(set) {
        byte pk[1024], sk[1024], ct[1024], ss[1024];
        for (int failing = 1; failing <= 2; failing++) {
            restart(failing);
            CHECK(set->keypair(pk, sk) == SIKE_ERROR_RANDOM);
        }
        restart(0);
        CHECK(set->keypair(pk, sk) == SIKE_OK && set->enc(ct, ss, pk) == SIKE_OK && calls == 3);
        restart(1);
        CHECK(set->enc(ct, ss, pk) == SIKE_ERROR_RANDOM);
        restart(1);
        CHECK(set->parties[0].random_secret(sk) == SIKE_ERROR_RANDOM);

        printf("%s", set->name);
        print(sk, set->sk_bytes);
        print(ct, set->ct_bytes);
        print(ss, set->ss_bytes);
        putchar('\n');
    }
    return 0;
}
