/* The one place where a call's arguments are checked against its description. */
#pragma once

#include "base/json.h"
#include "simulang/description.h"

/* What JSON cannot hold is an object with this member: { "$": "RegExp", source, flags }. */
#define REINS_KIND_MEMBER "$"

/*
 * Turns the array @given into an object by parameter name, with the defaults filled in. NULL, with
 * @error saying what is wrong and how the call is written, if @member does not take that.
 */
cJSON *reins_arguments_check(const ReinsOwner *owner, const ReinsMember *member, const cJSON *given,
			     GError **error);
