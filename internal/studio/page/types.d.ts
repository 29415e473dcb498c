// The shapes of package stage, as the page sees them.

export interface Setting {
  name: string;
  value: string;
}
export interface Fact {
  label: string;
  value: string;
}
export interface Choice {
  value: string;
  label: string;
  hint?: string;
  icon?: string;
  picture?: string;
}
export interface View {
  width: number;
  height: number;
  ratio: number;
  dark: boolean;
  calm: boolean;
}
export type Gesture = "" | "pan" | "draw" | "sketch" | "walk";

export interface Control {
  kind: "text" | "slider" | "toggle" | "select" | "segments" | "cards" | "button" | "file" | "note" | "slot";
  name: string;
  label: string;
  value: string;
  hint?: string;
  shown?: string;
  icon?: string;
  key?: string;
  half?: boolean;
  primary?: boolean;
  preview?: boolean;
  disabled?: boolean;
  min?: number;
  max?: number;
  step?: number;
  accept?: string;
  choices?: Choice[];
  facts?: Fact[];
}

export interface Section {
  title: string;
  folded?: boolean;
  controls: Control[] | null;
}

export interface State<Extra = unknown> {
  alt: string;
  gesture: Gesture;
  smooth: boolean;
  caption?: string;
  bar: Control[] | null;
  facts: Fact[] | null;
  sections: Section[] | null;
  exports: { file: string; label: string }[] | null;
  extra: Extra;
  settings: Setting[] | null;
  /** The work that a link lacks. */
  unlinked: string;
  canUndo: boolean;
  canRedo: boolean;
  export: string;
  exporting: boolean;
  command: string;
  inputs: string[] | null;
  obstacle: string;
}

export interface Update {
  serial: number;
  busy: boolean;
  width: number;
  height: number;
  blocks: number[] | null;
  state?: State;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Request {
  kind: string;
  name?: string;
  value?: string;
  x?: number;
  y?: number;
  steps?: number;
  view?: View;
  settings?: Setting[];
}

export type Reply =
  | { kind: "update"; value: Update }
  | { kind: "problem"; name?: string; value: string }
  | { kind: "notice"; value?: string }
  | { kind: "file"; name: string; value?: string }
  | { kind: "save"; value: { files: string[] } }
  | { kind: "reopened" | "left" }
  | { kind: "fed"; value: number }
  | { kind: "picture" | "download"; name: string }
  | { kind: "event"; name: string; value: unknown };

/** What a room's own script may do. */
export interface Studio {
  /** Each returns the request's serial number. */
  /** A value that `follows` is part of the same step as the last, as in a drag. */
  set(name: string, value: string, follows?: boolean): number;
  press(name: string): number;
  /** Resolves once the room has taken it, so that a stream never queues. */
  feed(name: string, value: string, data?: Uint8Array): Promise<void>;
  /** Shows text beside a control, or over the page if there is none of that name. */
  complain(name: string, text: string): void;
  /** The element of a Slot control. "pane" is a column beside the picture, shown once it is filled. */
  slot(name: string): HTMLElement;
  /** Returns an ID for a file that only the script has. It is stored while any step's document has the ID in it. */
  keep(file: File): string;
  kept(id: string): File | undefined;
  /** Aborts when the room is left. */
  signal: AbortSignal;
}

/** What a room's own script is told. Its module exports `mount(studio)`, which returns one. */
export interface Script<Extra = unknown> {
  /** May change a link's settings before they are followed. With none, the room's stored work goes on. */
  starting?(settings: Setting[] | undefined): Setting[] | undefined;
  /** Whenever the engine has a new room: after each connection's first request, and on Undo, Redo and Start afresh. */
  started?(): void;
  /** When a connection is lost. */
  lost?(): void;
  /** `serial` is of the last request that the state takes into account. */
  state?(state: State<Extra>, serial: number): void;
  event?(name: string, value: unknown, data: Bytes): void;
  /** Called while the person's click still counts. True keeps the press or file from the room. */
  press?(name: string): boolean;
  file?(name: string, file: File): boolean;
}
