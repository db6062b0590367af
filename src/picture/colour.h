/* Colours as brightness and two tints, in which distance is near to what the eye sees. */
#pragma once

#include <glib.h>

typedef struct {
	float luma;
	float blue;
	float red;
} ReinsColour;

/* BT.601, with the tints scaled so that a squared distance is about the mean one in RGB. */
static inline ReinsColour
reins_colour_from_rgb(float red, float green, float blue)
{
	const float luma = 0.299F * red + 0.587F * green + 0.114F * blue;

	return (ReinsColour){ luma, 0.6F * (blue - luma), 0.65F * (red - luma) };
}

/* @pixel is four bytes of an image, read as one number. */
static inline ReinsColour
reins_colour_from_pixel(guint32 pixel)
{
	const int bits = GUINT32_FROM_LE(pixel) & 0xffffff;

	return reins_colour_from_rgb(bits & 0xff, bits >> 8 & 0xff, bits >> 16);
}

static inline void
reins_colour_to_rgb(ReinsColour colour, float rgb[3])
{
	rgb[0] = colour.luma + colour.red / 0.65F;
	rgb[2] = colour.luma + colour.blue / 0.6F;
	rgb[1] = (colour.luma - 0.299F * rgb[0] - 0.114F * rgb[2]) / 0.587F;
}
