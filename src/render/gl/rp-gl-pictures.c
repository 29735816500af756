#include "render/gl/rp-gl-pictures.h"

#include <glib/gi18n.h>

#include "media/rp-image.h"
#include "media/rp-movie.h"
#include "util/rp-text.h"

/* Drawn smaller than this, a picture would sparkle without mipmaps. */
#define MIPMAP_SCALE 0.5
#define MAX_NOTES 5

typedef struct
{
  RpGlPicture picture;
  gsize n_bytes; /* with the mipmaps */
  guint64 last_frame;
  gboolean has_mipmaps;
  gboolean has_failed;
  gboolean is_noted;
} Slot;

struct _RpGlPictures
{
  RpGl *gl;
  RpDrawList *list;
  Slot *slots;
  guint n_slots;
  gsize budget;
  gsize n_bytes;
  guint64 frame;
  RpGlPicture white;
  RpMovie *movie;
  Slot video;
  GPtrArray *notes;
  GCancellable *cancellable;
};

RpGlPictures *
rp_gl_pictures_new (RpGl *gl, RpDrawList *list, gsize budget)
{
  guint n_slots = list->scene->pictures != NULL ? list->scene->pictures->len : 0;
  RpGlPictures self = {
    .gl = gl,
    .list = list,
    .slots = g_new0 (Slot, n_slots),
    .n_slots = n_slots,
    .budget = budget,
    .white = { rp_gl_texture_new (1, 1, &(guint32){ 0xffffffff }), { 1, 1 }, { 0, 0, 1, 1 }, TRUE },
    .notes = g_ptr_array_new_with_free_func (g_free),
  };

  return g_memdup2 (&self, sizeof self);
}

/* The textures go with the context. */
void
rp_gl_pictures_free (RpGlPictures *self)
{
  g_clear_pointer (&self->movie, rp_movie_free);
  g_clear_object (&self->cancellable);
  g_ptr_array_unref (self->notes);
  g_free (self->slots);
  g_free (self);
}

void
rp_gl_pictures_set_cancellable (RpGlPictures *self, GCancellable *cancellable)
{
  g_set_object (&self->cancellable, cancellable);
}

void
rp_gl_pictures_begin_frame (RpGlPictures *self)
{
  self->frame++;
}

static void
note_failure (RpGlPictures *self, Slot *slot, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *printable = rp_text_printable (name);

  if (!slot->is_noted)
    g_ptr_array_add (self->notes, g_strdup_printf (_ ("“%s” is left out: %s."), printable, cause));
  slot->is_noted = TRUE;
}

void
rp_gl_pictures_add_notes (RpGlPictures *self, GStrvBuilder *notes)
{
  guint n_more = MAX (self->notes->len, MAX_NOTES) - MAX_NOTES;
  g_autofree char *more = g_strdup_printf (
    ngettext ("%u more picture is left out.", "%u more pictures are left out.", n_more), n_more);

  for (guint i = 0; i < self->notes->len - n_more; i++)
    g_strv_builder_add (notes, self->notes->pdata[i]);
  if (n_more > 0)
    g_strv_builder_add (notes, more);
}

/* It drops nothing in vain, nor what the frame has drawn. */
static gboolean
make_room (RpGlPictures *self, gsize n_bytes)
{
  gsize n_kept = 0;

  for (guint i = 0; i < self->n_slots; i++)
    if (self->slots[i].picture.texture != 0 && self->slots[i].last_frame == self->frame)
      n_kept += self->slots[i].n_bytes;
  if (n_kept + n_bytes > self->budget)
    return FALSE;

  while (self->n_bytes + n_bytes > self->budget)
    {
      Slot *oldest = NULL;

      for (Slot *slot = self->slots; slot < self->slots + self->n_slots; slot++)
        if (slot->picture.texture != 0 && (oldest == NULL || slot->last_frame < oldest->last_frame))
          oldest = slot;

      g_assert (oldest != NULL);
      glDeleteTextures (1, &oldest->picture.texture);
      oldest->picture.texture = 0;
      self->n_bytes -= oldest->n_bytes;
    }

  return TRUE;
}

static void
survey (const RpPicture *pixels, RpGlPicture *picture)
{
  int left = pixels->width, right = 0, top = pixels->height, bottom = 0;
  guint32 common = G_MAXUINT32;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        guint32 pixel = pixels->pixels[y * pixels->stride + x];

        common &= pixel;
        if (pixel != 0)
          {
            left = MIN (left, x);
            right = MAX (right, x + 1);
            top = MIN (top, y);
            bottom = y + 1;
          }
      }

  picture->is_opaque = common >> 24 == 0xff;
  picture->ink = (RpBounds){ (double) left / pixels->width, 1 - (double) bottom / pixels->height,
                             (double) right / pixels->width, 1 - (double) top / pixels->height };
}

/* Once its size is known, a picture that has no room is not decoded again. */
static void
load (RpGlPictures *self, guint index)
{
  const char *path = self->list->scene->pictures->pdata[index];
  Slot *slot = &self->slots[index];
  g_autoptr (GError) error = NULL;
  RpPicture pixels = { 0 };
  int width, height;

  if (make_room (self, slot->n_bytes))
    {
      if (!rp_image_load (path, rp_gl_get_max_size (self->gl), &pixels, &width, &height, &error))
        {
          note_failure (self, slot, path, error->message);
          slot->has_failed = TRUE;
          return;
        }

      slot->n_bytes = (gsize) pixels.width * pixels.height * sizeof (guint32) * 4 / 3;
      slot->picture.size = self->list->picture_sizes[index] = (RpVector){ width, height };
    }

  if (pixels.pixels != NULL && make_room (self, slot->n_bytes))
    {
      survey (&pixels, &slot->picture);
      slot->picture.texture = rp_gl_texture_new (pixels.width, pixels.height, pixels.pixels);
      slot->has_mipmaps = FALSE;
      self->n_bytes += slot->n_bytes;
    }
  else
    note_failure (self, slot, path, _ ("The pictures in view pass the limit of 1 GiB"));

  g_free (pixels.pixels);
}

const RpGlPicture *
rp_gl_pictures_peek (RpGlPictures *self, guint index)
{
  if (index == RP_NO_PICTURE)
    return &self->white;

  return self->slots[index].picture.texture != 0 ? &self->slots[index].picture : NULL;
}

const RpGlPicture *
rp_gl_pictures_get (RpGlPictures *self, guint index)
{
  if (index != RP_NO_PICTURE && self->slots[index].picture.texture == 0
      && !self->slots[index].has_failed && !g_cancellable_is_cancelled (self->cancellable))
    load (self, index);
  return rp_gl_pictures_peek (self, index);
}

/* A level's decorations all exist from its start, so the first frame meets every picture. */
const RpGlPicture *
rp_gl_pictures_get_for (RpGlPictures *self, const RpSprite *sprite)
{
  guint index = sprite->picture;
  int width, height;

  if (index == RP_NO_PICTURE || self->slots[index].picture.texture != 0)
    return rp_gl_pictures_peek (self, index);

  if (self->list->picture_sizes[index].x == 0 && !self->slots[index].has_failed
      && !g_cancellable_is_cancelled (self->cancellable)
      && rp_image_measure (self->list->scene->pictures->pdata[index], &width, &height))
    self->list->picture_sizes[index] = (RpVector){ width, height };

  return rp_draw_list_shows_sprite (self->list, sprite) ? rp_gl_pictures_get (self, index) : NULL;
}

RpGlSampling
rp_gl_pictures_use (RpGlPictures *self, guint index, double scale)
{
  Slot *slot;

  if (index == RP_NO_PICTURE)
    return 0;

  slot = &self->slots[index];
  slot->last_frame = self->frame;
  if (scale >= MIPMAP_SCALE)
    return 0;

  if (!slot->has_mipmaps)
    {
      rp_gl_bind_texture (0, slot->picture.texture);
      glGenerateMipmap (GL_TEXTURE_2D);
      slot->has_mipmaps = TRUE;
    }
  return RP_GL_MIPMAPS;
}

static void
show_video_frame (RpGlPicture *picture, const RpPicture *pixels)
{
  if (picture->size.x != pixels->width || picture->size.y != pixels->height)
    {
      glDeleteTextures (1, &picture->texture);
      *picture = (RpGlPicture){ rp_gl_texture_new (pixels->width, pixels->height, NULL),
                                { pixels->width, pixels->height },
                                { 0, 0, 1, 1 },
                                FALSE };
    }

  rp_gl_bind_texture (0, picture->texture);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, pixels->width, pixels->height, GL_RGBA, GL_UNSIGNED_BYTE,
                   pixels->pixels);
}

const RpGlPicture *
rp_gl_pictures_get_video (RpGlPictures *self)
{
  const RpDrawList *list = self->list;
  double time = list->video_time;
  g_autoptr (GError) error = NULL;
  const RpPicture *pixels;
  gboolean is_new;

  if (self->movie == NULL && !self->video.is_noted
      && (self->movie = rp_movie_open (list->scene->video, &error)) == NULL)
    note_failure (self, &self->video, list->scene->video, error->message);
  if (self->movie == NULL)
    return NULL;

  if (list->scene->video_loops && rp_movie_get_length (self->movie) > 0)
    time = fmod (time, rp_movie_get_length (self->movie));
  pixels = rp_movie_get_picture (self->movie, time, list->width, list->height, &is_new);
  if (pixels == NULL || MAX (pixels->width, pixels->height) > rp_gl_get_max_size (self->gl))
    return NULL;

  if (is_new)
    show_video_frame (&self->video.picture, pixels);
  return &self->video.picture;
}
