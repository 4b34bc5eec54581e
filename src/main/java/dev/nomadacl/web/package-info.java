/** Layout, htmx support, error pages, downloads and the search-box grammar. */
@NullMarked
package dev.nomadacl.web;

import org.jspecify.annotations.NullMarked;
