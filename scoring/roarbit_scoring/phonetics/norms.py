"""F3 of a correct /r/ by age."""

import numpy as np

ADULT_AGE = 18

# Lee, Potamianos and Narayanan (1999), boys and girls averaged and smoothed across ages;
# age 4 from Dalston (1975).
_AGES = (4, 5, 6, 7, 8, 9, 10, 11, 12, ADULT_AGE)
_F3_HZ = (2490, 2430, 2360, 2330, 2290, 2230, 2190, 2130, 2090, 1750)


def f3_norm_hz(age: float) -> float:
    return float(np.interp(age, _AGES, _F3_HZ))
