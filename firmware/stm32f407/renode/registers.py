"""Checks of what the firmware writes to the chip's registers.

Renode accepts any setting, and runs at one speed whatever the clocks are. So the frequencies are
computed here from the fields of ST's manual RM0090, and held against the chip's limits at 3 V.
"""

from fractions import Fraction
from typing import NamedTuple

from emulator import Write, require

MHZ = 1_000_000
CRYSTAL = 8 * MHZ
BAUD = 115_200


class Register(NamedTuple):
    peripheral: str
    offset: int

    def values(self, writes: list[Write]) -> list[int]:
        return [write.value for write in writes if (write.peripheral, write.offset) == self]

    def field(self, writes: list[Write], lowest_bit: int, width: int = 1) -> int:
        """A field of the last value that was written."""
        values = self.values(writes)
        require(values, f"{self.peripheral} has had no write at {self.offset:#x}")
        return values[-1] >> lowest_bit & (1 << width) - 1


RCC_CR, RCC_PLLCFGR, RCC_CFGR = Register("rcc", 0), Register("rcc", 4), Register("rcc", 8)
RCC_AHB1ENR, RCC_AHB2ENR = Register("rcc", 0x30), Register("rcc", 0x34)
RCC_APB1ENR = Register("rcc", 0x40)
FLASH_ACR = Register("flashInterface", 0)
DEMCR, DWT_CTRL = Register("nvic", 0xDFC), Register("dwt", 0)
RNG_CR, RNG_SR = Register("rng", 0), Register("rng", 4)
GPIO_MODER, GPIO_PUPDR = Register("gpioA", 0), Register("gpioA", 0xC)
GPIO_AFRL = Register("gpioA", 0x20)
USART_BRR, USART_CR1 = Register("usart2", 8), Register("usart2", 0xC)


def vco_clock(writes: list[Write]) -> Fraction:
    require(RCC_PLLCFGR.field(writes, 22), "the PLL does not run on the crystal")
    reference = Fraction(CRYSTAL, RCC_PLLCFGR.field(writes, 0, 6))
    require(1 * MHZ <= reference <= 2 * MHZ, f"the PLL's input is {reference} Hz")
    vco = reference * RCC_PLLCFGR.field(writes, 6, 9)
    require(100 * MHZ <= vco <= 432 * MHZ, f"the PLL's oscillator runs at {vco} Hz")
    return vco


def core_clock(writes: list[Write]) -> Fraction:
    require(RCC_CFGR.field(writes, 7) == 0, "the AHB prescaler divides the core's clock")
    return vco_clock(writes) / (2 * RCC_PLLCFGR.field(writes, 16, 2) + 2)


def apb_clock(writes: list[Write], bus: int) -> Fraction:
    prescaler = RCC_CFGR.field(writes, {1: 10, 2: 13}[bus], 3)
    return core_clock(writes) / (1 << max(0, prescaler - 3))


def check_clocks(writes: list[Write], megahertz: int) -> None:
    """The settings must be right when the core switches to the PLL, and stay so."""
    ends = range(1, len(writes) + 1)
    on_pll = [end for end in ends if any(v & 3 == 2 for v in RCC_CFGR.values(writes[:end]))]
    require(on_pll, "the core never switches to the PLL")
    for so_far in (writes[: on_pll[0]], writes):
        require(RCC_CFGR.field(so_far, 0, 2) == 2, "the core has left the PLL")
        require(RCC_CR.field(so_far, 16), "the crystal is off")
        require(RCC_CR.field(so_far, 24), "the PLL is off")
        core = core_clock(so_far)
        require(core == megahertz * MHZ, f"the core runs at {core} Hz, not {megahertz} MHz")
        for bus, limit in ((1, 42 * MHZ), (2, 84 * MHZ)):
            clock = apb_clock(so_far, bus)
            require(clock <= limit, f"APB{bus} runs at {clock} Hz")
        wait_states = FLASH_ACR.field(so_far, 0, 3)
        require(wait_states == (megahertz - 1) // 30, f"the flash has {wait_states} wait states")
        require(FLASH_ACR.field(so_far, 8, 3) == 0b111, "the flash's prefetch or a cache is off")


def check_cycle_counter(writes: list[Write]) -> None:
    require(DEMCR.field(writes, 24), "TRCENA is clear, so a real DWT would be off")
    require(DWT_CTRL.field(writes, 0), "the cycle counter is off")


def check_rng(writes: list[Write]) -> None:
    divider = RCC_PLLCFGR.field(writes, 24, 4)
    require(divider >= 2, f"PLLQ is {divider}")
    clock = vco_clock(writes) / divider
    require(core_clock(writes) / 16 <= clock <= 48 * MHZ, f"the RNG's clock is {clock} Hz")
    require(RCC_AHB2ENR.field(writes, 6), "the RNG has no bus clock")
    require(RNG_CR.field(writes, 2), "the RNG is off")


def check_rng_restarts(writes: list[Write], count: int) -> None:
    """A restart clears SEIS and CEIS, and then switches the generator off and on."""
    masks = {RNG_CR.offset: 0x04, RNG_SR.offset: 0x60}
    steps = [(w.offset, w.value & masks[w.offset]) for w in writes if w.peripheral == "rng"]
    clear, off, on = (RNG_SR.offset, 0), (RNG_CR.offset, 0), (RNG_CR.offset, 0x04)
    require(steps == [on] + [clear, off, on] * count, f"not {count} restarts of the RNG: {steps}")


def check_usart(writes: list[Write]) -> None:
    require(RCC_AHB1ENR.field(writes, 0), "port A has no clock")
    require(RCC_APB1ENR.field(writes, 17), "USART2 has no clock")
    for pin in (2, 3):
        is_alternate = GPIO_MODER.field(writes, 2 * pin, 2) == 2
        require(is_alternate and GPIO_AFRL.field(writes, 4 * pin, 4) == 7, f"PA{pin} is not USART2")
    require(GPIO_PUPDR.field(writes, 6, 2) == 1, "PA3 has no pull-up")
    # UE, TE, RE and RXNEIE alone: 8 data bits, no parity, and 16 samples for each bit.
    control = USART_CR1.field(writes, 0, 16)
    require(control == 0x202C, f"USART2's CR1 is {control:#x}")
    baud = apb_clock(writes, 1) / USART_BRR.field(writes, 0, 16)
    require(abs(baud - BAUD) <= BAUD / 100, f"USART2 runs at {round(baud)} baud")
