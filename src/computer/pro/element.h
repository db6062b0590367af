/* A UIElement: an element of a scene, which can be read again and pointed at. */
#pragma once

#include "computer/pro/scene.h"

typedef struct {
	ReinsScene *scene; /* a reference; NULL if there is no element */
	const ReinsElement *element;
} ReinsUiElement;

void reins_ui_element_clear(ReinsUiElement *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsUiElement, reins_ui_element_clear)

ReinsUiElement reins_ui_element_of(ReinsScene *scene, const ReinsElement *element);
/* What JavaScript gets. The object behind such a handle is a ReinsUiElement. */
cJSON *reins_ui_element_handle(ReinsCall *call, ReinsScene *scene, const ReinsElement *element);

/* @found as it is now, in a scene that may hold no more than it. */
ReinsUiElement reins_ui_element_refresh(const ReinsCall *call, const ReinsUiElement *found,
					GError **error);
/* The same in a whole scene, for which it must still stand for what it did. */
ReinsUiElement reins_ui_element_in_context(const ReinsCall *call, const ReinsUiElement *found,
					   GError **error);

/* Brings it to the front and into view first. The real pointer ends up on it. */
gboolean reins_ui_element_point(ReinsCall *call, const ReinsUiElement *found,
				const ReinsGesture *gesture, GError **error);
/* Brings it to the front and into view, and gives the part of its frame that shows. */
gboolean reins_ui_element_show(const ReinsCall *call, const ReinsUiElement *found, ReinsRect *frame,
			       GError **error);
