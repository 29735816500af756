#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

/* What the hook needs of the system, on Linux and on Windows. Paths are UTF-8. */

#ifdef _WIN32
#define RP_SYSTEM_NAME "windows"
#define RP_SEPARATOR "\\"
#else
#define RP_SYSTEM_NAME "linux"
#define RP_SEPARATOR "/"
#endif

#define RP_PATH_SIZE 4096

void rp_system_set_folder (const char *folder);
/* The hook's folder inside the game's, with `name` and `more`, which may be NULL, below it. */
void rp_system_get_path (char *path, size_t size, const char *name, const char *more);

/* Seconds on a clock that never steps. */
double rp_system_now (void);
/* Unix microseconds. */
int64_t rp_system_wall_time (void);

/* Reads the start of a file. */
bool rp_system_read (const char *path, void *data, size_t size);
/* A new file, with a lock that the app can see for as long as it is open. */
FILE *rp_system_create_locked (const char *path);
FILE *rp_system_append (const char *path);
/* A new file with these contents, as memory that stays until the program ends. */
void *rp_system_create_mapped (const char *path, const void *data, size_t size);
/* Sets its time of change to now. */
void rp_system_touch (FILE *file);
bool rp_system_sync (FILE *file);
void rp_system_make_folder (const char *path);
bool rp_system_rename (const char *from, const char *to);
void rp_system_remove (const char *path);

bool rp_system_start_thread (void *(*run) (void *) );
/* It takes one function. On Windows, windows/rp-proxy.c does this. */
void rp_system_call_at_exit (void (*function) (void));
/* In seconds, east of Greenwich. */
long rp_system_get_time_zone (time_t time);

/* A TCP connection within this machine. */
typedef intptr_t RpSocket;

#define RP_NO_SOCKET (-1)

/* A transfer fails once it has stood still for `patience` seconds. */
RpSocket rp_socket_connect (uint16_t port, int patience);
bool rp_socket_transfer (RpSocket self, void *data, size_t size, bool sending);
#define rp_socket_send(self, data, size) rp_socket_transfer (self, (void *) (data), size, true)
#define rp_socket_receive(self, data, size) rp_socket_transfer (self, data, size, false)
/* Whether there is something to receive by then. */
bool rp_socket_wait (RpSocket self, int milliseconds);
void rp_socket_close (RpSocket self);
