#include "hook/system/rp-system.h"

#include <fcntl.h>
#include <io.h>
#include <pthread.h>
#include <winsock2.h>

/* The app asks for the same byte, in platform/windows/rp-handle.c. */
#define LOCKED_BYTE (INT64_C (1) << 62)

/* The wide form lasts as long as the block that asks for it. */
#define WIDE(path) widen (path, (wchar_t[RP_PATH_SIZE]){ 0 })

static wchar_t *
widen (const char *path, wchar_t *wide)
{
  MultiByteToWideChar (CP_UTF8, 0, path, -1, wide, RP_PATH_SIZE);
  return wide;
}

/* The app may replace or delete the file meanwhile, which a stream would not allow. */
bool
rp_system_read (const char *path, void *data, size_t size)
{
  HANDLE file =
    CreateFileW (WIDE (path), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                 NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
  DWORD count = 0;

  if (file == INVALID_HANDLE_VALUE)
    return false;

  ReadFile (file, data, size, &count, NULL);
  CloseHandle (file);
  return count == size;
}

/* A lock keeps others from the bytes that it covers, so this one covers a byte that no file has.
 * Wine turns it into a POSIX lock. The sharing lets the file be renamed while it is open. */
FILE *
rp_system_create_locked (const char *path)
{
  HANDLE file =
    CreateFileW (WIDE (path), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                 NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);

  if (file == INVALID_HANDLE_VALUE)
    return NULL;

  LockFile (file, 0, LOCKED_BYTE >> 32, 1, 0);
  return _fdopen (_open_osfhandle ((intptr_t) file, _O_WRONLY | _O_BINARY), "wb");
}

FILE *
rp_system_append (const char *path)
{
  return _wfopen (WIDE (path), L"abN");
}

void *
rp_system_create_mapped (const char *path, const void *data, size_t size)
{
  HANDLE file =
    CreateFileW (WIDE (path), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                 NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
  HANDLE mapping = NULL;
  void *memory = NULL;
  DWORD written;

  if (file == INVALID_HANDLE_VALUE)
    return NULL;

  if (WriteFile (file, data, size, &written, NULL) && written == size)
    mapping = CreateFileMappingW (file, NULL, PAGE_READWRITE, 0, 0, NULL);
  if (mapping != NULL)
    {
      memory = MapViewOfFile (mapping, FILE_MAP_WRITE, 0, 0, size);
      CloseHandle (mapping);
    }

  CloseHandle (file);
  return memory;
}

void
rp_system_touch (FILE *file)
{
  FILETIME now;

  GetSystemTimeAsFileTime (&now);
  SetFileTime ((HANDLE) _get_osfhandle (_fileno (file)), NULL, NULL, &now);
}

bool
rp_system_sync (FILE *file)
{
  return _commit (_fileno (file)) == 0;
}

void
rp_system_make_folder (const char *path)
{
  CreateDirectoryW (WIDE (path), NULL);
}

bool
rp_system_rename (const char *from, const char *to)
{
  return MoveFileW (WIDE (from), WIDE (to));
}

void
rp_system_remove (const char *path)
{
  DeleteFileW (WIDE (path));
}

bool
rp_system_start_thread (void *(*run) (void *) )
{
  pthread_t thread;

  return pthread_create (&thread, NULL, run, NULL) == 0;
}

long
rp_system_get_time_zone (time_t time)
{
  struct tm local;

  return localtime_s (&local, &time) == 0 ? (long) (_mkgmtime (&local) - time) : 0;
}

RpSocket
rp_socket_connect (uint16_t port, int patience)
{
  const struct sockaddr_in address = { .sin_family = AF_INET,
                                       .sin_port = htons (port),
                                       .sin_addr.s_addr = htonl (INADDR_LOOPBACK) };
  const DWORD timeout = patience * 1000, yes = TRUE;
  WSADATA winsock;
  SOCKET self;

  if (WSAStartup (MAKEWORD (2, 2), &winsock) != 0)
    return RP_NO_SOCKET;

  self =
    WSASocketW (AF_INET, SOCK_STREAM, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  setsockopt (self, SOL_SOCKET, SO_RCVTIMEO, (const char *) &timeout, sizeof timeout);
  setsockopt (self, SOL_SOCKET, SO_SNDTIMEO, (const char *) &timeout, sizeof timeout);
  setsockopt (self, IPPROTO_TCP, TCP_NODELAY, (const char *) &yes, sizeof yes);
  if (connect (self, (const struct sockaddr *) &address, sizeof address) == 0)
    return (RpSocket) self;

  rp_socket_close ((RpSocket) self);
  return RP_NO_SOCKET;
}

bool
rp_socket_transfer (RpSocket self, void *data, size_t size, bool sending)
{
  for (size_t done = 0; done < size;)
    {
      int rest = (int) (size - done);
      int count = sending ? send (self, (char *) data + done, rest, 0)
                          : recv (self, (char *) data + done, rest, 0);

      if (count <= 0)
        return false;
      done += count;
    }

  return true;
}

bool
rp_socket_wait (RpSocket self, int milliseconds)
{
  return WSAPoll (&(WSAPOLLFD){ self, POLLRDNORM, 0 }, 1, milliseconds) > 0;
}

void
rp_socket_close (RpSocket self)
{
  closesocket (self);
  WSACleanup ();
}
