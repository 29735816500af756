#include "hook/system/rp-system.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* The oldest version of the symbol, so that the game's own runtime may have an older glibc. */
__asm__(".symver pthread_create, pthread_create@GLIBC_2.2.5");
__asm__(".symver pthread_sigmask, pthread_sigmask@GLIBC_2.2.5");

bool
rp_system_read (const char *path, void *data, size_t size)
{
  FILE *file = fopen (path, "rbe");
  bool success = file != NULL && fread (data, size, 1, file) == 1;

  if (file != NULL)
    fclose (file);
  return success;
}

FILE *
rp_system_create_locked (const char *path)
{
  int fd = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

  if (fd < 0)
    return NULL;

  flock (fd, LOCK_EX);
  return fdopen (fd, "wb");
}

FILE *
rp_system_append (const char *path)
{
  return fopen (path, "abe");
}

/* It is written first: on a full disk, a store to a hole in the file would end the game. */
void *
rp_system_create_mapped (const char *path, const void *data, size_t size)
{
  int fd = open (path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  void *memory = MAP_FAILED;

  if (fd < 0)
    return NULL;

  if (write (fd, data, size) == (ssize_t) size)
    memory = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close (fd);
  return memory != MAP_FAILED ? memory : NULL;
}

void
rp_system_touch (FILE *file)
{
  futimens (fileno (file), NULL);
}

bool
rp_system_sync (FILE *file)
{
  return fsync (fileno (file)) == 0;
}

void
rp_system_make_folder (const char *path)
{
  mkdir (path, 0700);
}

bool
rp_system_rename (const char *from, const char *to)
{
  return rename (from, to) == 0;
}

void
rp_system_remove (const char *path)
{
  unlink (path);
}

/* With every signal blocked: those of the game and of Mono's collector are not for our threads. */
bool
rp_system_start_thread (void *(*run) (void *) )
{
  sigset_t all, before;
  pthread_t thread;
  bool started;

  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &before);
  started = pthread_create (&thread, NULL, run, NULL) == 0;
  pthread_sigmask (SIG_SETMASK, &before, NULL);

  return started;
}

void
rp_system_call_at_exit (void (*function) (void))
{
  atexit (function);
}

long
rp_system_get_time_zone (time_t time)
{
  struct tm local;

  return localtime_r (&time, &local) != NULL ? local.tm_gmtoff : 0;
}

RpSocket
rp_socket_connect (uint16_t port, int patience)
{
  const struct sockaddr_in address = { AF_INET, htons (port), { htonl (INADDR_LOOPBACK) }, { 0 } };
  const struct timeval timeout = { patience, 0 };
  int fd = socket (AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

  if (fd < 0)
    return RP_NO_SOCKET;

  setsockopt (fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  setsockopt (fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  setsockopt (fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof (int));
  if (connect (fd, (const struct sockaddr *) &address, sizeof address) == 0)
    return fd;

  close (fd);
  return RP_NO_SOCKET;
}

bool
rp_socket_transfer (RpSocket self, void *data, size_t size, bool sending)
{
  for (size_t done = 0; done < size;)
    {
      uint8_t *rest = (uint8_t *) data + done;
      ssize_t count = sending ? send ((int) self, rest, size - done, MSG_NOSIGNAL)
                              : recv ((int) self, rest, size - done, 0);

      if (count <= 0 && !(count < 0 && errno == EINTR))
        return false;
      done += count > 0 ? count : 0;
    }

  return true;
}

bool
rp_socket_wait (RpSocket self, int milliseconds)
{
  return poll (&(struct pollfd){ (int) self, POLLIN, 0 }, 1, milliseconds) > 0;
}

void
rp_socket_close (RpSocket self)
{
  close ((int) self);
}
