import type { Bound } from './quantity.ts';

/** What `Intl` does not know of a language. Every string is a list separated by commas. */
export interface Vocabulary {
  before: Record<Bound, string>;
  after: Partial<Record<Bound, string>>;
  /** Between the ends of a range. */
  to: string;
  /** Joins a range only after `between`. */
  and: string;
  between: string;
  am: string;
  pm: string;
  oclock: string;
  noon: string;
  midnight: string;
  /** After digits. */
  ordinal: string;
  decade: string;
  century: string;
  beforeChrist: string;
  /** After a year. */
  year: string;
  half: string;
  andAHalf: string;
  scales: Record<number, string>;
  /** More names of units and currencies, by id. */
  units: Record<string, string>;
}

export const ENGLISH: Vocabulary = {
  before: {
    more: 'more than,over,above,greater than,higher than,longer than,older than,larger than,in excess of,exceeding,exceeds,exceeded,upwards of,just over,well over,over the age of,>',
    'at-least': 'at least,no less than,not less than,no fewer than,a minimum of,minimum of,≥,>=',
    less: 'less than,fewer than,under,below,lower than,shorter than,younger than,smaller than,just under,under the age of,<',
    'at-most': 'up to,at most,no more than,not more than,a maximum of,maximum of,not exceed,≤,<=',
    about: 'about,around,approximately,approx.,approx,roughly,nearly,almost,some,circa,close to,an estimated,~,≈',
  },
  after: {
    'at-least':
      'or more,or older,or over,or above,or higher,or longer,or later,and over,and above,and older,and up,+,-plus',
    'at-most': 'or less,or fewer,or younger,or under,or below,or lower,or earlier,and under,and below,and younger',
    about: 'or so,-odd',
  },
  to: 'to,through,until,till,-to-',
  and: 'and',
  between: 'between',
  am: 'am,a.m.,a.m,in the morning',
  pm: 'pm,p.m.,p.m,in the afternoon,in the evening',
  oclock: "o'clock",
  noon: 'noon,midday',
  midnight: 'midnight',
  ordinal: 'st,nd,rd,th',
  decade: "s,'s",
  century: 'century,-century',
  beforeChrist: 'BC,BCE,B.C.',
  year: '',
  half: 'half,half a,half an,a half',
  andAHalf: 'and a half,-and-a-half',
  scales: { 12: 'dozen', 100: 'hundred', 1e5: 'lakh', 1e6: 'mn,mln', 1e7: 'crore', 1e9: 'bn', 1e12: 'tn' },
  units: {
    percent: 'per cent,pct',
    point: 'percentage point,percentage points,percent points,pp',
    bp: 'basis point,basis points',
    $: 'dollar,dollars,bucks',
    USD: 'US$,U.S. dollars',
    GBP: 'pounds sterling,quid',
    CNY: 'yuan,RMB,renminbi',
    JPY: 'yen',
    RUB: 'ruble,rubles,rouble,roubles',
    INR: 'rupee,rupees,Rs,Rs.',
    cent: 'cent,cents,¢',
    penny: 'p,pence,penny',
    second: 's,secs',
    minute: 'mins',
    hour: 'h,hrs',
    day: 'business day,business days,working day,working days,calendar days',
    year: 'yr',
    decade: 'decade,decades',
    century: 'century,centuries',
    pound: 'lbs',
    kilogram: 'kilo,kilos,kgs',
    liter: 'l',
    milliliter: 'ml',
    kilobyte: 'KB',
    'kilometer-per-hour': 'kph,kmh',
    celsius: '℃,C,degrees C,ºC',
    fahrenheit: '℉,F,degrees F,ºF',
    mg: 'milligram,milligrams',
    µg: 'mcg,μg,microgram,micrograms',
    t: 'tonne,tonnes,ton,tons,metric tons',
    'm²': 'm2,sq m,square meter,square meters,square metre,square metres',
    'km²': 'km2,sq km,square kilometer,square kilometers,square kilometre,square kilometres',
    'sq ft': 'ft²,square foot,square feet,square-foot',
    'sq mi': 'square mile,square miles',
    'm³': 'm3,cubic meters,cubic metres',
    tsp: 'teaspoon,teaspoons',
    tbsp: 'tablespoon,tablespoons',
    W: 'watt,watts',
    kW: 'kilowatt,kilowatts',
    MW: 'megawatt,megawatts',
    V: 'volt,volts',
    'megabit-per-second': 'Mbps,Mbit/s',
    'gigabit-per-second': 'Gbps,Gbit/s',
  },
};
