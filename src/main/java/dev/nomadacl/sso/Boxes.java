package dev.nomadacl.sso;

import dev.nomadacl.web.Form;

/** Reads text boxes of several lines. */
final class Boxes {

    private Boxes() {}

    /** A browser sends line breaks as CRLF. A box that was left alone gives the text that it began with, exactly. */
    static String text(Form form, String name, String original) {
        String typed = plain(form.raw(name));
        return typed.equals(plain(original)) ? original : typed;
    }

    private static String plain(String text) {
        return text.replaceAll("\r\n?", "\n").strip();
    }
}
