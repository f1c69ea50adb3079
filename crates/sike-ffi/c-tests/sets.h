/* Every function of every set, as a table. */
#include <sike.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                       \
    do {                                                                       \
        if (!(condition)) {                                                    \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);    \
            exit(1);                                                           \
        }                                                                      \
    } while (0)

typedef unsigned char byte;

struct party {
    size_t secret_bytes;
    int (*random_secret)(byte *);
    int (*public_key)(const byte *, byte *);
    int (*agree)(const byte *, const byte *, byte *);
};

struct set {
    const char *name;
    size_t pk_bytes, sk_bytes, ct_bytes, ss_bytes, sidh_pk_bytes, invariant_bytes;
    int (*keypair)(byte *, byte *);
    int (*enc)(byte *, byte *, const byte *);
    int (*dec)(byte *, const byte *, const byte *);
    struct party parties[2];
};

#define PARTY(p, sidh, letter)                                                 \
    {sidh##_SECRETKEYBYTES_##letter, random_mod_order_##letter##_SIDH##p,      \
     EphemeralKeyGeneration_##letter##_##sidh, EphemeralSecretAgreement_##letter##_##sidh}

#define ROW(p, sike, sidh)                                                     \
    {#sike, sike##_PUBLICKEYBYTES, sike##_SECRETKEYBYTES,                      \
     sike##_CIPHERTEXTBYTES, sike##_BYTES, sidh##_PUBLICKEYBYTES,              \
     sidh##_BYTES, crypto_kem_keypair_##sike, crypto_kem_enc_##sike,           \
     crypto_kem_dec_##sike, {PARTY(p, sidh, A), PARTY(p, sidh, B)}}

#define SET(p) ROW(p, SIKE##p, SIDH##p)
#define COMPRESSED(p) ROW(p, SIKE##p##_compressed, SIDH##p##_Compressed)

/* `cargo xtask test-c` defines ROWS, with a SET or a COMPRESSED for each set. */
static const struct set SETS[] = {ROWS};

#define FOR_EACH_SET(set)                                                      \
    for (const struct set *set = SETS; set < SETS + sizeof SETS / sizeof *SETS; set++)
