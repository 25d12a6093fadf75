import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { JumpableRandomGenerator } from "pure-rand/types/JumpableRandomGenerator";

export class Random {
  private constructor(private readonly generator: JumpableRandomGenerator) {}

  static seeded(seed: number): Random {
    const generator = xoroshiro128plus(seed);
    // Neighbouring seeds begin with much the same numbers.
    generator.jump();
    return new Random(generator);
  }

  copy(): Random {
    return new Random(this.generator.clone());
  }

  between(low: number, high: number): number {
    return low + (high - low) * uniformFloat32(this.generator);
  }

  /** From 0 up to, and without, `count`. */
  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }
}
