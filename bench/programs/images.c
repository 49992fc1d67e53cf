// stb writes and reads PNG and JPEG: few calls and long, vectorised loops. The
// argument is the number of rounds.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { Width = 1024, Height = 576, Rgb = 3, Size = Width * Height * Rgb };

static unsigned char Picture[Size];
static struct {
  unsigned char Bytes[2 * Size];
  int Length;
} File;

static void paint(int Frame) {
  for (int Y = 0; Y < Height; ++Y)
    for (int X = 0; X < Width; ++X)
      memset(&Picture[(Y * Width + X) * Rgb], X * Y / 101 + Frame, Rgb);
}

static void writeToFile(void *Context, void *Bytes, int Length) {
  (void)Context;
  memcpy(File.Bytes + File.Length, Bytes, Length);
  File.Length += Length;
}

/// Empties the file, and gives the sum of the pixels that it held.
static unsigned long readBack(void) {
  int Shape[3];
  unsigned char *Pixels = stbi_load_from_memory(
      File.Bytes, File.Length, &Shape[0], &Shape[1], &Shape[2], Rgb);
  if (!Pixels)
    exit(1);
  unsigned long Brightness = 0;
  for (int I = 0; I < Size; ++I)
    Brightness += Pixels[I];
  stbi_image_free(Pixels);
  File.Length = 0;
  return Brightness;
}

int main(int Argc, char **Argv) {
  unsigned long Checksum = 0;
  for (int Frame = Argc == 2 ? atoi(Argv[1]) : 1; Frame > 0; --Frame) {
    paint(Frame);
    stbi_write_png_to_func(writeToFile, NULL, Width, Height, Rgb, Picture, 0);
    Checksum += readBack();
    stbi_write_jpg_to_func(writeToFile, NULL, Width, Height, Rgb, Picture, 90);
    Checksum += readBack();
  }
  printf("%lu\n", Checksum);
}
