// The C++ client must compile beside what games include. -DWINDOWS_FIRST and -DWINDOWS_LAST add <windows.h>.
// With neither, it stands beside the names that raylib and its examples take.

#ifdef WINDOWS_FIRST
#include <windows.h>
#elif !defined(WINDOWS_LAST)
typedef struct Rectangle { float x, y, width, height; } Rectangle;
extern "C" {
void CloseWindow(void);
void ShowCursor(void);
void DrawText(const char *text, int x, int y, int size, int colour);
void PlaySound(int sound);
}
static bool pause = false;
#endif

#include "../../clients/cpp/jamscope_link.h"

#ifdef WINDOWS_LAST
#include <winsock2.h>

#include <windows.h>
#elif !defined(WINDOWS_FIRST)
static jamscope::Link link(60);
bool is_sending() { return !pause && link.is_open(); }
#endif

int main() { jamscope::Link(60).end_tick(); }
