/** Auth methods and binding rules: the chain from a login to its policies, their forms and their API. */
@NullMarked
package dev.nomadacl.sso;

import org.jspecify.annotations.NullMarked;
