/** The one path for every write: plan, store the intent, call Nomad, settle and store the outcome. */
@NullMarked
package dev.nomadacl.change;

import org.jspecify.annotations.NullMarked;
