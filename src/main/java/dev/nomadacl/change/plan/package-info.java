/** Works out exactly what a request would do, or all that is wrong with it. Nothing here changes anything. */
@NullMarked
package dev.nomadacl.change.plan;

import org.jspecify.annotations.NullMarked;
