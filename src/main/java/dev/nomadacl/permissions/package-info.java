/** What a token, role or policy may do, and who can do a given thing. */
@NullMarked
package dev.nomadacl.permissions;

import org.jspecify.annotations.NullMarked;
