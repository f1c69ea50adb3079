/* An exchange is the same in every floating-point environment, which it leaves as it was. */
#define _GNU_SOURCE
#include "sets.h"
#include <fenv.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#define CONTROL_REGISTER _mm_getcsr()
#else
#define CONTROL_REGISTER 0u
#endif

struct exchange {
    byte pk[1024], sk[1024], ct[1024], sent[64], received[64];
};

int randombytes(unsigned char *output, unsigned long long length) {
    memset(output, 0x6b, length);
    return 0;
}

static struct exchange run(const struct set *set) {
    struct exchange result = {0};
    CHECK(feclearexcept(FE_ALL_EXCEPT) == 0);
    int mode = fegetround();
    unsigned control = CONTROL_REGISTER;
    CHECK(set->keypair(result.pk, result.sk) == SIKE_OK);
    CHECK(set->enc(result.ct, result.sent, result.pk) == SIKE_OK);
    CHECK(set->dec(result.received, result.ct, result.sk) == SIKE_OK);
    CHECK(memcmp(result.sent, result.received, set->ss_bytes) == 0);
    CHECK(fegetround() == mode && fetestexcept(FE_ALL_EXCEPT) == 0 && CONTROL_REGISTER == control);
    return result;
}

/* Runs in the present environment, and then returns to the default one. */
static void compare(const struct set *set, const struct exchange *expected) {
    struct exchange found = run(set);
    CHECK(memcmp(&found, expected, sizeof found) == 0);
    CHECK(fesetenv(FE_DFL_ENV) == 0);
}

int main(void) {
    static const int MODES[] = {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
    int sets = 0;
    FOR_EACH_SET(set) {
        if (strstr(set->name, "p434") == NULL) continue;
        const struct exchange expected = run(set);
        for (size_t i = 0; i < sizeof MODES / sizeof *MODES; i++) {
            CHECK(fesetround(MODES[i]) == 0);
            compare(set, &expected);
        }
#ifdef __x86_64__
        /* Flush to zero, and take denormals for zero, as -ffast-math does. */
        _mm_setcsr(_mm_getcsr() | 0x8040);
        compare(set, &expected);
        CHECK(feenableexcept(FE_INEXACT) != -1);
        compare(set, &expected);
#endif
        sets++;
    }
    CHECK(sets > 0);
    printf("%d sets give the same exchange in every floating-point environment\n", sets);
    return 0;
}
