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

#define PARTY(p, letter)                                                       \
    {SIDH##p##_SECRETKEYBYTES_##letter, random_mod_order_##letter##_SIDH##p,   \
     EphemeralKeyGeneration_##letter##_SIDH##p, EphemeralSecretAgreement_##letter##_SIDH##p}

#define SET(p)                                                                 \
    {"SIKE" #p, SIKE##p##_PUBLICKEYBYTES, SIKE##p##_SECRETKEYBYTES,            \
     SIKE##p##_CIPHERTEXTBYTES, SIKE##p##_BYTES, SIDH##p##_PUBLICKEYBYTES,     \
     SIDH##p##_BYTES, crypto_kem_keypair_SIKE##p, crypto_kem_enc_SIKE##p,      \
     crypto_kem_dec_SIKE##p, {PARTY(p, A), PARTY(p, B)}}

/* A compressed set has no SIDH. */
#define COMPRESSED(p)                                                          \
    {.name = "SIKE" #p, .pk_bytes = SIKE##p##_PUBLICKEYBYTES,                  \
     .sk_bytes = SIKE##p##_SECRETKEYBYTES, .ct_bytes = SIKE##p##_CIPHERTEXTBYTES, \
     .ss_bytes = SIKE##p##_BYTES, .keypair = crypto_kem_keypair_SIKE##p,       \
     .enc = crypto_kem_enc_SIKE##p, .dec = crypto_kem_dec_SIKE##p}

#define IS_COMPRESSED(set) ((set)->sidh_pk_bytes == 0)

/* `cargo xtask test-c` defines ROWS, with a SET or a COMPRESSED for each set. */
static const struct set SETS[] = {ROWS};

#define FOR_EACH_SET(set)                                                      \
    for (const struct set *set = SETS; set < SETS + sizeof SETS / sizeof *SETS; set++)
