import { after, before, describe } from "node:test";
import { airportTests } from "./airport";
import { connectionTests } from "./connection";
import { controlTests } from "./controls";
import { crowdTests } from "./crowd";
import { setUp, tearDown } from "./fixture";
import { reportTests } from "./reports";

void describe("the page", () => {
  before(setUp);
  after(tearDown);
  airportTests();
  crowdTests();
  controlTests();
  connectionTests();
  reportTests();
});
