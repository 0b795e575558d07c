// Riders' names, in rows above the road. One that finds no room leaves only its marker.

export interface Label {
  text: string;
  isOwn: boolean;
  /** The top of the rider's head. */
  x: number;
  y: number;
}

const ROWS = 3;
const ROW_HEIGHT = 19;
const FIRST_ROW = -64;

/** Earlier labels get the lower rows. */
export function drawLabels(pen: CanvasRenderingContext2D, labels: Label[]): void {
  pen.font = "700 12px sans-serif";
  const colourOf = ({ isOwn }: Label) => (isOwn ? "#f4bd4f" : "#15232b");
  const boxes: { label: Label; row: number; half: number }[] = [];
  for (const label of labels) {
    const { x, y, text } = label;
    pen.fillStyle = colourOf(label);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x - 4.5, y - 7);
    pen.lineTo(x + 4.5, y - 7);
    pen.fill();
    const half = pen.measureText(text).width / 2 + 5;
    let row = 0;
    while (boxes.some((box) => box.row === row && Math.abs(box.label.x - x) < box.half + half + 2)) row++;
    if (row >= ROWS) continue;
    boxes.push({ label, row, half });
    pen.fillRect(x - 0.5, y - 6, 1, FIRST_ROW - ROW_HEIGHT * row - y + 6);
  }
  for (const { label, row, half } of boxes) {
    const y = FIRST_ROW - ROW_HEIGHT * row;
    pen.fillStyle = colourOf(label);
    pen.beginPath();
    pen.roundRect(label.x - half, y - 8.5, 2 * half, 17, 4);
    pen.fill();
    pen.fillStyle = label.isOwn ? "#241903" : "#edf1ee";
    pen.fillText(label.text, label.x, y + 0.5);
  }
}
