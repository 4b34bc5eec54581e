/** Reading and writing the small values that people type: durations, ids and near-miss spellings. */
@NullMarked
package dev.nomadacl.text;

import org.jspecify.annotations.NullMarked;
