/** Undo for the fields of a place. */
export class History<Place extends object> {
  #place: Place;
  #past = $state.raw<Partial<Place>[]>([]);

  constructor(place: Place) {
    this.#place = place;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  change(fields: Partial<Place>) {
    const names = Object.keys(fields) as (keyof Place)[];
    const before = Object.fromEntries(names.map((name) => [name, this.#place[name]]));
    this.#past = [...this.#past, before as Partial<Place>];
    Object.assign(this.#place, fields);
  }

  undo = () => {
    Object.assign(this.#place, this.#past.at(-1));
    this.#past = this.#past.slice(0, -1);
  };
}
