/** Reads what Go's package bitcodec writes. It throws on bytes that end too soon. */
export class Bits {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  flag(): boolean {
    const byte = this.bytes[this.at >>> 3];
    if (byte === undefined) throw new RangeError("a compact view ends too soon");
    return ((byte >> (this.at++ & 7)) & 1) === 1;
  }

  /** An exponential Golomb code. */
  uint(order: number): number {
    let width = order;
    while (!this.flag()) width++;
    return (2 ** width - 2 ** order + this.plain(width)) | 0;
  }

  /** By its rank in 0, -1, 1, -2, 2 and so on. */
  int(order: number): number {
    const rank = this.uint(order);
    return (rank >>> 1) ^ -(rank & 1);
  }

  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.uint(0); left > 0; left--) items.push(read());
    return items;
  }

  text(): string {
    return new TextDecoder().decode(Uint8Array.from(this.list(() => this.plain(8))));
  }

  /** The item of a table that a number names. */
  choice<Item>(table: readonly Item[], order: number): Item {
    const number = this.uint(order);
    if (!(number in table)) throw new RangeError(`a compact view names item ${number} of ${table.length}`);
    return table[number] as Item;
  }

  private plain(width: number): number {
    let value = 0;
    for (let bit = 0; bit < width; bit++) if (this.flag()) value |= 1 << bit;
    return value >>> 0;
  }
}
