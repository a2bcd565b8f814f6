#include "app/scenario.h"

#include <stddef.h>

const Scenario scenarios[] = {
    {"default", "a (3,4) code of 512 bits, which groks near P = 26", ""},
    {"hand", "Hamming (7,4), small enough to check by hand", "code=hamming-7-4"},
    {"paper", "the paper's Figure 3: 80 bits, too few to grok", "n=80"},
    {"large", "4,000 bits, for a sharper transition", "n=4000"},
    {"pairs", "m = 2, where k^ doubles with each example", "code=1,2"},
    {"random", "the paper's Figure 2: random bits, with no rule to find", "code=random n=100"},
    {"threshold", "the paper's a = 0.2, which needs hundreds of examples", "n=80 a=0.2"},
    {"classical", "no threshold at all: a = 0", "n=32 a=0"},
    {"noisy", "2% of the training bits are flipped", "n=80 noise=0.02"},
    {"latent", "five hidden bits, three rounds deep", "code=4,5 n=300 girth=6 hide=depth:3"},
    {NULL, NULL, NULL},
};
