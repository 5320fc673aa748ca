// Stands between OpenArena's server and its game library, and prints the bots after each frame.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

enum { LOCATE_GAME_DATA = 15, RUN_FRAME = 8, DEAD = 3, MOST_BOTS = 8 };

// The start of the engine's playerState_t.
typedef struct {
    int command_time, movement_type, bob_cycle, flags, timer;
    float origin[3];
} Player;

typedef intptr_t (*Call)(intptr_t, ...);
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m, n, o
#define PARAMETERS intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g, intptr_t h, \
    intptr_t i, intptr_t j, intptr_t k, intptr_t l, intptr_t m, intptr_t n, intptr_t o

static Call server, game;
static char *players;
static int player_size;

static intptr_t to_server(intptr_t call, PARAMETERS) {
    if ((int)call == LOCATE_GAME_DATA) {
        players = (char *)d;
        player_size = (int)e;
    }
    return server(call, ARGUMENTS);
}

void dllEntry(Call to_engine) {
    void *library = dlopen(GAME_LIBRARY, RTLD_NOW | RTLD_DEEPBIND);
    server = to_engine;
    game = (Call)dlsym(library, "vmMain");
    ((void (*)(void *))dlsym(library, "dllEntry"))((void *)to_server);
    puts("@@ms,id,x,y,z,state,radius\n@@# up: z");
}

intptr_t vmMain(intptr_t call, PARAMETERS) {
    intptr_t result = game(call, ARGUMENTS);
    for (int bot = 0; (int)call == RUN_FRAME && bot < MOST_BOTS; bot++) {
        Player *player = (Player *)(players + bot * player_size);
        if (player->command_time > 0) {
            printf("@@%d,%d,%.2f,%.2f,%.2f,%s,15\n", (int)a, bot, player->origin[0], player->origin[1], player->origin[2],
                   player->movement_type == DEAD ? "dead" : "alive");
        }
    }
    return result;
}
