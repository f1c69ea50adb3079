/* Runs every function on a thread of SIKE_STACK_BYTES, and prints how much of that each set takes. */
#define _DEFAULT_SOURCE
#include "sets.h"
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAINT 0xa5

static void *run_every_function(void *argument) {
    const struct set *set = argument;
    static byte pk[1024], sk[1024], ct[1024], secrets[2][64], keys[2][1024], shared[2][256];
    CHECK(set->keypair(pk, sk) == SIKE_OK && set->enc(ct, shared[0], pk) == SIKE_OK);
    CHECK(set->dec(shared[1], ct, sk) == SIKE_OK);
    CHECK(memcmp(shared[0], shared[1], set->ss_bytes) == 0);
    for (int i = 0; i < 2; i++) {
        CHECK(set->parties[i].random_secret(secrets[i]) == SIKE_OK);
        CHECK(set->parties[i].public_key(secrets[i], keys[i]) == SIKE_OK);
    }
    for (int i = 0; i < 2; i++) {
        CHECK(set->parties[i].agree(secrets[i], keys[1 - i], shared[i]) == SIKE_OK);
    }
    CHECK(memcmp(shared[0], shared[1], set->invariant_bytes) == 0);
    return NULL;
}

int main(void) {
    /* Rust touches each page of a large frame, so one page that faults stops any overflow. */
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    byte *guard = mmap(NULL, page + SIKE_STACK_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(guard != MAP_FAILED);
    byte *stack = guard + page;
    CHECK(mprotect(stack, SIKE_STACK_BYTES, PROT_READ | PROT_WRITE) == 0);

    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstack(&attributes, stack, SIKE_STACK_BYTES) == 0);
    FOR_EACH_SET(set) {
        pthread_t thread;
        memset(stack, PAINT, SIKE_STACK_BYTES);
        CHECK(pthread_create(&thread, &attributes, run_every_function, (void *)set) == 0);
        CHECK(pthread_join(thread, NULL) == 0);
        size_t unused = 0;
        while (stack[unused] == PAINT) unused++;
        printf("%s takes %zu KiB of stack\n", set->name, (SIKE_STACK_BYTES - unused + 1023) / 1024);
    }
    return 0;
}
