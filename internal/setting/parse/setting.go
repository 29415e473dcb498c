package parse

// Into stores a value if it is read without fault.
func Into[T any](to *T, read func(string) (T, error), text string) error {
	v, err := read(text)
	if err == nil {
		*to = v
	}
	return err
}

// Using returns a function that reads a value, and uses it if it has no fault.
func Using[T any](read func(string) (T, error), use func(T)) func(string) error {
	return func(text string) error {
		value, err := read(text)
		if err == nil {
			use(value)
		}
		return err
	}
}

// Int is [Count] for an int.
func Int(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := Count(int64(least), int64(most))(text)
		return int(n), err
	}
}

// OnOff reads on or off.
func OnOff(text string) (bool, error) {
	word, err := OneOf("on", "off")(text)
	return word == "on", err
}
