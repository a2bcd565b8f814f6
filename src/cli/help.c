#include "cli/options.h"

static void print_option(char letter, const char *name, const char *argument, const char *help,
                         const char *initial)
{
    g_autofree char *form = g_strdup_printf("--%s %s", name, argument != NULL ? argument : "");
    if (letter != 0)
        printf("  -%c, %-16s %s", letter, form, help);
    else
        printf("      %-16s %s", form, help);
    if (initial != NULL && g_ascii_isdigit(initial[0]) && initial[0] != '0')
        printf(" [%s]", initial);
    putchar('\n');
}

static void print_options(const Option *options)
{
    for (const Option *option = options; option->name != NULL; option++)
        print_option(option->letter, option->name, option->argument, option->help, NULL);
}

static void print_overview(void)
{
    puts("Usage: grokscope [OPTIONS] [SCENE-FILE]    open the visualizer\n"
         "       grokscope SUBCOMMAND [OPTIONS]      compute without a terminal\n\n"
         "Watch a dense associative memory memorize, then grok, a parity-check code.\n\n"
         "Subcommands:");
    for (const Subcommand *const *each = subcommands; *each != NULL; each++)
        printf("  %-9s %s\n", (*each)->name, (*each)->summary);
}

void help_print(const Subcommand *subcommand)
{
    if (subcommand == NULL) {
        print_overview();
    } else {
        printf("Usage: grokscope %s [OPTIONS] %s\n%s\n", subcommand->name,
               subcommand->operand != NULL ? subcommand->operand : "", subcommand->summary);
    }
    puts("\nOptions:");
    if (subcommand != NULL && subcommand->options != NULL)
        print_options(subcommand->options);
    for (const Setting *each = settings_table; each->name != NULL; each++)
        print_option(each->letter, each->name, each->argument, each->help, each->initial);
    print_options(common_options);

    puts("\nExamples:");
    if (subcommand == NULL)
        puts("  grokscope -n 80 -a 0.2");
    for (const Subcommand *const *each = subcommands; *each != NULL; each++) {
        if (subcommand == NULL || subcommand == *each)
            printf("  %s\n", (*each)->example);
    }
    puts("\nThe manual: man grokscope, man grokscope-formats.");
}
