/*
 * Makes a block into an async function of the helpers in scope.js. Its declarations become
 * globals, so that they carry over and can be made again, and it returns what eval() would.
 *
 * Lines stay where they were. What is added or taken out is marked with comments, so that
 * asWritten() in scope.js can give the user's own text back, for columns and for toString().
 */
#pragma once

/* @code has passed a syntax check. The caller frees the result. */
char *reins_rewrite(const char *code);
