/** A test holds it equal to that of package.json. */
export const VERSION: string = "1.1.0";
