/** The live, in-memory picture of the cluster's ACL objects, without secrets. */
@NullMarked
package dev.nomadacl.inventory;

import org.jspecify.annotations.NullMarked;
