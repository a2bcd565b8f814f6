#include "tui/key.h"

#include <stdlib.h>
#include <string.h>

enum { ESC = 0x1b, LONGEST_SEQUENCE = 32 };

Key key_named(const char *name)
{
    Key key = {0};
    g_strlcpy(key.name, name, sizeof key.name);
    if (key_is(&key, "Space"))
        key.character = ' ';
    else if (g_utf8_strlen(key.name, -1) == 1)
        key.character = g_utf8_get_char(key.name);
    return key;
}

const char *key_legend(const char *name)
{
    static const char *const legends[][2] = {
        {"Left", "←"},          {"Right", "→"},           {"Up", "↑"},
        {"Down", "↓"},          {"Space", "space"},       {"PageUp", "PgUp"},
        {"PageDown", "PgDn"},   {"BackTab", "Shift-Tab"}, {"WheelUp", "wheel"},
        {"WheelDown", "wheel"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(legends); i++) {
        if (g_str_equal(name, legends[i][0]))
            return legends[i][1];
    }
    return name;
}

static Key control_key(char byte)
{
    switch (byte) {
    case '\r':
    case '\n':
        return key_named("Enter");
    case '\t':
        return key_named("Tab");
    case '\b':
    case 0x7f:
        return key_named("Backspace");
    case ESC:
        return key_named("Esc");
    default:
        return key_named((char[]){'C', 't', 'r', 'l', '-', (char)(byte + '@'), '\0'});
    }
}

static Key mouse_key(long button, long column, long row)
{
    button &= ~0x1cL; /* Shift, Alt and Ctrl */
    Key key = key_named(button == 0    ? "Click"
                        : button == 64 ? "WheelUp"
                        : button == 65 ? "WheelDown"
                                       : "");
    key.x = (int)CLAMP(column, 0, G_MAXINT16) - 1;
    key.y = (int)CLAMP(row, 0, G_MAXINT16) - 1;
    return key;
}

/* The key of "ESC [ parameters last" or "ESC O last", whatever its modifiers. */
static Key sequence_key(const char *parameters, char last)
{
    static const char *const lettered[] = {"Up", "Down", "Right", "Left", "Home", "End", "BackTab"};
    static const char *const numbered[] = {"",       "Home",     "",     "Delete", "End",
                                           "PageUp", "PageDown", "Home", "End"};
    static const char letters[] = "ABCDHFZ";
    long numbers[3] = {0};
    char *end = (char *)parameters + (*parameters == '<');
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = strtol(end + (*end == ';'), &end, 10);
    if (*parameters == '<')
        return last == 'M' ? mouse_key(numbers[0], numbers[1], numbers[2]) : key_named("");
    if (last == '~' && (size_t)numbers[0] < G_N_ELEMENTS(numbered))
        return key_named(numbered[numbers[0]]);
    const char *letter = strchr(letters, last);
    return key_named(letter != NULL ? lettered[letter - letters] : "");
}

static size_t decode_sequence(const char *bytes, size_t count, Key *key)
{
    /* The Linux console's function keys double the bracket. */
    size_t end = count > 2 && bytes[2] == '[' ? 3 : 2;
    bool function = end == 3;
    while (end < count && bytes[end] >= ' ' && bytes[end] < '@')
        end++;
    if (end >= count)
        return 0;
    if (bytes[end] < '@')
        return end;
    if (end == 2 && bytes[1] == '[' && bytes[2] == 'M') { /* a click, in the old encoding */
        if (count < 6)
            return 0;
        *key = mouse_key((guchar)bytes[3] - 32, (guchar)bytes[4] - 32, (guchar)bytes[5] - 32);
        return 6;
    }
    char parameters[LONGEST_SEQUENCE] = {0};
    memcpy(parameters, bytes + 2, MIN(end - 2, sizeof parameters - 1));
    if (!function)
        *key = sequence_key(parameters, bytes[end]);
    return end + 1;
}

size_t key_decode(const char *bytes, size_t count, bool final, Key *key)
{
    *key = key_named("");
    if (count == 0 || (count == 1 && bytes[0] == ESC && !final))
        return 0;
    if (count > 1 && bytes[0] == ESC && (bytes[1] == '[' || bytes[1] == 'O')) {
        size_t taken = decode_sequence(bytes, count, key);
        return taken == 0 && final ? count : taken;
    }
    if (g_ascii_iscntrl(bytes[0])) {
        *key = control_key(bytes[0]);
        return 1;
    }
    gunichar character = g_utf8_get_char_validated(bytes, (gssize)count);
    if (character == (gunichar)-2 && !final && count < 4)
        return 0;
    if (!g_unichar_validate(character))
        return 1;
    char text[8] = {0};
    size_t taken = (size_t)g_unichar_to_utf8(character, text);
    *key = key_named(character == ' ' ? "Space" : text);
    return taken;
}
